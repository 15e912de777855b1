import random


class LoadedDice:
    """Throws the faces it was given, in order, and then seeded ones."""

    def __init__(self):
        self.faces = []
        self._chance = random.Random(0)

    def load(self, *faces):
        self.faces = list(faces)

    def randint(self, low, high):
        face = self.faces.pop(0) if self.faces else self._chance.randint(low, high)
        assert low <= face <= high
        return face
