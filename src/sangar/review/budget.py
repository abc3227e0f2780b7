"""What a review may spend. It counts work and reads no clock, so a game is always judged alike."""

from dataclasses import dataclass

from sangar.interfaces.review import Work


@dataclass
class Budget:
    total: float
    prices: Work
    spent: float = 0

    def spend(self, *, orders: float = 0, chances: float = 0) -> None:
        self.spent += orders * self.prices.order + chances * self.prices.chance

    @property
    def share_spent(self) -> float:
        return self.spent / self.total
