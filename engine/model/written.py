"""Words that know who wrote them."""

from engine.values import Value


class Written(Value):
    text: str = ""
    author: str = ""  # Empty for what was drawn from a table.

    def __bool__(self) -> bool:
        return bool(self.text)

    def rewritten(self, text: str, author: str) -> "Written":
        """These words replaced by `text`. If it is the same, they keep their author."""
        return self if text == self.text else Written(text, author if text else "")


NOTHING = Written()
