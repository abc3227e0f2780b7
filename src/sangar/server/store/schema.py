"""The database's tables, as the migrations that create them."""

# Queries must repeat these word for word to use their indexes. Neither fails on a bad headline.
IS_FINISHED = """(instr(headline, '"result":"') > 0)"""
COMPUTER_TO_ACT = """CASE WHEN json_valid(headline)
    THEN instr(bots, '"' || json_extract(headline, '$.to_act') || '":') ELSE 1 END"""

# Number n brings a database from version n to n + 1. A released one is never edited.
MIGRATIONS = (
    (
        """CREATE TABLE games (
            id TEXT PRIMARY KEY,
            name TEXT NOT NULL,
            bots TEXT NOT NULL,
            revision INTEGER NOT NULL,
            updated REAL NOT NULL,
            headline TEXT NOT NULL,
            wanted TEXT,
            take_back TEXT,
            rematch TEXT REFERENCES games ON DELETE SET NULL,
            bot_failures INTEGER NOT NULL DEFAULT 0,
            notice_due INTEGER NOT NULL DEFAULT 0,
            pledge TEXT,
            position TEXT
        )""",
        # Apart from `games`, so that an order does not write the scenario again.
        """CREATE TABLE origins (
            game TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE,
            format INTEGER NOT NULL,
            rules_revision INTEGER NOT NULL,
            scenario TEXT NOT NULL
        )""",
        """CREATE TABLE entries (
            game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
            number INTEGER NOT NULL,
            revision INTEGER NOT NULL,
            entry TEXT NOT NULL,
            PRIMARY KEY (game, number)
        )""",
        """CREATE TABLE receipts (
            game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
            revision INTEGER NOT NULL,
            receipt TEXT NOT NULL,
            PRIMARY KEY (game, revision)
        ) WITHOUT ROWID""",
        """CREATE TABLE seats (
            game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
            side TEXT NOT NULL,
            taken INTEGER NOT NULL,
            buys INTEGER NOT NULL,
            player TEXT NOT NULL,
            standing_orders TEXT NOT NULL,
            notify TEXT NOT NULL,
            language TEXT NOT NULL,
            PRIMARY KEY (game, side)
        ) WITHOUT ROWID""",
        """CREATE TABLE keys (
            digest TEXT PRIMARY KEY,
            game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
            kind TEXT NOT NULL,
            side TEXT NOT NULL,
            UNIQUE (game, kind, side)
        ) WITHOUT ROWID""",
        """CREATE TABLE holders (
            visitor TEXT NOT NULL,
            key TEXT NOT NULL REFERENCES keys ON DELETE CASCADE,
            PRIMARY KEY (visitor, key)
        ) WITHOUT ROWID""",
        "CREATE INDEX holders_by_key ON holders (key)",
        """CREATE TABLE chat (
            game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
            number INTEGER NOT NULL,
            side TEXT NOT NULL,
            time REAL NOT NULL,
            code TEXT NOT NULL,
            text TEXT NOT NULL,
            PRIMARY KEY (game, number)
        ) WITHOUT ROWID""",
    ),
    (
        # Each seat of the first release becomes its side's commander, with the side's id.
        "ALTER TABLE seats RENAME COLUMN side TO id",
        "ALTER TABLE seats ADD side TEXT",
        "ALTER TABLE seats ADD role TEXT",
        "UPDATE seats SET side = id, role = 'commander'",
        "ALTER TABLE keys RENAME COLUMN side TO seat",
        "ALTER TABLE keys ADD issuer TEXT",
        # Null unless the game has fog of war. Then it is JSON: a `ViewState` for each viewer.
        "ALTER TABLE games ADD views TEXT",
        # Each viewer's own log under fog: the entries that showed it something, renumbered.
        """CREATE TABLE seen_entries (
            game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
            viewer TEXT NOT NULL,
            entry INTEGER NOT NULL,
            number INTEGER NOT NULL,
            revision INTEGER NOT NULL,
            PRIMARY KEY (game, viewer, entry)
        ) WITHOUT ROWID""",
        # More tokens for a seat, so that each of its holders can be shown a link.
        """CREATE TABLE seat_links (
            digest TEXT PRIMARY KEY,
            key TEXT NOT NULL REFERENCES keys ON DELETE CASCADE
        ) WITHOUT ROWID""",
        "CREATE INDEX seat_links_by_key ON seat_links (key)",
        # Players who took a game off their list, and may put it back.
        """CREATE TABLE former_holders (
            visitor TEXT NOT NULL,
            key TEXT NOT NULL REFERENCES keys ON DELETE CASCADE,
            PRIMARY KEY (visitor, key)
        ) WITHOUT ROWID""",
        "CREATE INDEX former_holders_by_key ON former_holders (key)",
        "ALTER TABLE chat ADD receipt TEXT",
        # CRC-32 of the position, the scenario and the entry. Older rows have none.
        "ALTER TABLE games ADD checksum INTEGER",
        "ALTER TABLE origins ADD checksum INTEGER",
        "ALTER TABLE entries ADD checksum INTEGER",
        """CREATE TABLE damaged (
            game TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE
        ) WITHOUT ROWID""",
        f"CREATE INDEX games_by_update ON games ({IS_FINISHED}, updated, id)",
        f"CREATE INDEX games_for_the_computer ON games (id) WHERE {COMPUTER_TO_ACT}",
        "CREATE INDEX games_with_notices ON games (updated, id) WHERE notice_due",
        "CREATE INDEX games_by_rematch ON games (rematch) WHERE rematch IS NOT NULL",
    ),
    (
        """CREATE TABLE campaigns (
            id TEXT PRIMARY KEY,
            revision INTEGER NOT NULL,
            updated REAL NOT NULL,
            headline TEXT NOT NULL,
            course TEXT NOT NULL,
            checksum INTEGER NOT NULL
        )""",
        # With every scenario inline, so that no later change to a file alters it.
        """CREATE TABLE campaign_origins (
            campaign TEXT PRIMARY KEY REFERENCES campaigns ON DELETE CASCADE,
            checksum INTEGER NOT NULL,
            source TEXT NOT NULL,
            definition TEXT NOT NULL
        )""",
        # Each has the course as it was when the battle began, from which a recovery can go on.
        """CREATE TABLE campaign_battles (
            game TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE,
            campaign TEXT NOT NULL REFERENCES campaigns ON DELETE CASCADE,
            number INTEGER NOT NULL,
            course TEXT NOT NULL,
            checksum INTEGER NOT NULL
        )""",
        "CREATE INDEX campaign_battles_in_order ON campaign_battles (campaign, number)",
        """CREATE TABLE campaign_keys (
            digest TEXT PRIMARY KEY,
            campaign TEXT NOT NULL REFERENCES campaigns ON DELETE CASCADE,
            kind TEXT NOT NULL,
            side TEXT NOT NULL,
            UNIQUE (campaign, kind, side)
        ) WITHOUT ROWID""",
        """CREATE TABLE campaign_holders (
            visitor TEXT NOT NULL,
            campaign TEXT NOT NULL REFERENCES campaigns ON DELETE CASCADE,
            side TEXT NOT NULL,
            standing TEXT NOT NULL,
            PRIMARY KEY (visitor, campaign)
        ) WITHOUT ROWID""",
        "CREATE INDEX campaign_holders_by_side ON campaign_holders (campaign, side)",
        # The games that count for their players' records, each with its scenario's id.
        """CREATE TABLE counted_games (
            game TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE,
            scenario TEXT NOT NULL
        ) WITHOUT ROWID""",
        # Apart from the games, so that deleting one does not erase its result.
        """CREATE TABLE results (
            visitor TEXT NOT NULL,
            scenario TEXT NOT NULL,
            side TEXT NOT NULL,
            opponent TEXT NOT NULL,
            best INTEGER NOT NULL,
            played REAL NOT NULL,
            side_name TEXT NOT NULL,
            PRIMARY KEY (visitor, scenario, side, opponent)
        ) WITHOUT ROWID""",
    ),
    (
        # JSON, or null in a game that has none.
        "ALTER TABLE games ADD teams TEXT",
        "ALTER TABLE games ADD clocks TEXT",
        # The uptime at which one of its clocks next needs attention.
        "ALTER TABLE games ADD alarm REAL",
        "ALTER TABLE games ADD challenge INTEGER",
        "ALTER TABLE games ADD spectators INTEGER",
        "ALTER TABLE seats ADD is_host INTEGER",
        "ALTER TABLE seats ADD marks TEXT",
        # The side that alone may read the line, with the umpire. `side` holds the id of a seat.
        "ALTER TABLE chat ADD audience TEXT",
        "CREATE TABLE uptime (id INTEGER PRIMARY KEY, seconds REAL NOT NULL) WITHOUT ROWID",
        "CREATE INDEX games_by_alarm ON games (alarm, id) WHERE alarm IS NOT NULL",
        "CREATE INDEX games_with_teams ON games (id) WHERE teams IS NOT NULL",
        "CREATE INDEX challenges ON games (updated, id) WHERE challenge",
        "CREATE INDEX games_to_watch ON games (updated, id) WHERE spectators",
    ),
)
