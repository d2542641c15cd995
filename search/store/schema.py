"""The library's format, as the steps that build it."""

APPLICATION_ID = 0x5044434B  # "PDCK"

# Step N takes a library from format N to N + 1. A released step is never edited: add another.
# A change to `Identity.keys` needs one too, but a new field does not. Blobs are little-endian arrays.
MIGRATIONS: tuple[tuple[str, ...], ...] = (
    (
        # Rows of these five tables are staged: they count only once `catalog` points at them.
        "CREATE TABLE records (number INTEGER PRIMARY KEY AUTOINCREMENT, json TEXT NOT NULL)",
        "CREATE TABLE fingerprints (record INTEGER PRIMARY KEY, digest INTEGER NOT NULL, keys BLOB NOT NULL)",
        "CREATE TABLE papers (number INTEGER PRIMARY KEY, id TEXT NOT NULL, merged_into INTEGER)",
        "CREATE TABLE ids (id TEXT PRIMARY KEY, paper INTEGER NOT NULL) WITHOUT ROWID",
        """CREATE TABLE revisions (
            paper INTEGER NOT NULL, stamp INTEGER NOT NULL, records BLOB NOT NULL,
            PRIMARY KEY (paper, stamp)
        ) WITHOUT ROWID""",
        # One row. `stamps` gives each paper number its current revision, or 0 if the paper is gone.
        "CREATE TABLE catalog (generation INTEGER NOT NULL, stamps BLOB NOT NULL)",
        "INSERT INTO catalog VALUES (0, x'')",
        """CREATE TABLE sources (
            number INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, kind TEXT NOT NULL,
            location TEXT NOT NULL, validators TEXT NOT NULL, updated REAL NOT NULL,
            papers BLOB NOT NULL, new_papers BLOB NOT NULL, records BLOB NOT NULL
        )""",
        """CREATE TABLE marks (
            paper INTEGER PRIMARY KEY, starred INTEGER NOT NULL, status TEXT NOT NULL,
            note TEXT NOT NULL, tags TEXT NOT NULL, status_time REAL NOT NULL, sequence INTEGER NOT NULL
        )""",
        "CREATE INDEX marks_by_sequence ON marks (sequence)",
    ),
)
