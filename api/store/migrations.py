"""The database's tables, as the steps that lead from an empty file to this version."""

APPLICATION_ID = 0x47494E53
"""“GINS” in the file's header tells our database from anyone else's."""

_VERSION_1 = (
    f"PRAGMA application_id = {APPLICATION_ID}",
    """CREATE TABLE games (
        id TEXT PRIMARY KEY,
        players TEXT NOT NULL,
        rules TEXT NOT NULL,
        first_dealer INTEGER NOT NULL,
        created_at TEXT NOT NULL,
        updated_at TEXT NOT NULL,
        upcard TEXT,
        rematch TEXT REFERENCES games ON DELETE SET NULL
    )""",
    "CREATE INDEX games_by_time ON games (updated_at, id)",
    "CREATE INDEX games_by_rematch ON games (rematch)",
    """CREATE TABLE changes (
        game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
        revision INTEGER NOT NULL,
        request_id TEXT NOT NULL,
        at TEXT NOT NULL,
        action TEXT NOT NULL,
        hand_id TEXT NOT NULL,
        hand TEXT NOT NULL,
        PRIMARY KEY (game, revision),
        UNIQUE (game, request_id)
    )""",
    """CREATE TABLE drafts (
        id TEXT PRIMARY KEY,
        game TEXT REFERENCES games,
        touched_at TEXT NOT NULL,
        photos INTEGER NOT NULL,
        entry TEXT NOT NULL,
        record TEXT NOT NULL
    )""",
    "CREATE INDEX drafts_by_game ON drafts (game, touched_at)",
)

_VERSION_2 = (
    # A draft of version 1 was begun in no game, so it is listed on none, and has nothing to undo.
    "ALTER TABLE drafts ADD COLUMN progress TEXT NOT NULL DEFAULT '{}'",
    "ALTER TABLE drafts ADD COLUMN listed_in TEXT REFERENCES games ON DELETE SET NULL",
    "CREATE INDEX drafts_by_list ON drafts (listed_in)",
    """CREATE TABLE watched_tables (
        game TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE,
        record TEXT NOT NULL
    )""",
)

MIGRATIONS: tuple[tuple[str, ...], ...] = (_VERSION_1, _VERSION_2)
"""Entry n takes a database from version n to n + 1. Released entries never change: append another."""
