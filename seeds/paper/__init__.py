"""What a paper is: its records, its fields, its label and a reader's marks on it."""
