"""What every part of the library needs: its folders, errors, log, locks and child processes."""
