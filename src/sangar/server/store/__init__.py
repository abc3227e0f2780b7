"""All that a server keeps, in one SQLite file."""

from pathlib import Path

from sangar.server.store.campaigns import Campaigns, CampaignSeats
from sangar.server.store.chat import Chat
from sangar.server.store.clocks import Uptime
from sangar.server.store.damaged import DamagedGames
from sangar.server.store.database import FILE_NAME, Database
from sangar.server.store.game_listing import Listing
from sangar.server.store.listings import Listings
from sangar.server.store.records import Records
from sangar.server.store.results import Results
from sangar.server.store.seats import Seats
from sangar.server.store.tokens import Tokens

__all__ = ["FILE_NAME", "Listing", "Store"]


class Store:
    """A call that returns has reached the disk; one that raises has changed nothing.

    `with store.transaction():` gives several calls that guarantee together.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()
        self.database = Database(folder)
        self.games = Records(self.database)
        self.listings = Listings(self.database)
        self.damaged = DamagedGames(self.database)
        self.seats = Seats(self.database)
        self.tokens = Tokens(self.database)
        self.chat = Chat(self.database)
        self.campaigns = Campaigns(self.database)
        self.campaign_seats = CampaignSeats(self.database)
        self.results = Results(self.database)
        self.uptime = Uptime(self.database)
        self.transaction = self.database.transaction
        self.close = self.database.close
