"""A message as a person reads it."""

import re


def source_of(message):
    """Its text with the Markdown still in."""
    parts = [message.get("content")]
    for embed in message.get("embeds") or ():
        parts += [embed.get("author", {}).get("name"), embed.get("title"), embed.get("description")]
        parts += [f"{field['name']}\n{field['value']}" for field in embed.get("fields", [])]
        parts.append(embed.get("footer", {}).get("text"))
    return "\n".join(filter(None, parts))


def rendered(source):
    marks = r"\\([^\w\s]|_)|<(/[a-z -]+):\d+>|\*+|~~|__|`|[\u2068\u2069]"
    return re.sub(marks, lambda found: found[1] or found[2] or "", source)


def controls_of(message):
    return [control for row in message.get("components") or () for control in row["components"]]


class Seen:
    """Live: it follows later edits of its message."""

    def __init__(self, stored):
        self.stored = stored

    @property
    def id(self):
        return self.stored.id

    @property
    def source(self):
        return source_of(vars(self.stored))

    @property
    def text(self):
        return rendered(self.source)

    @property
    def private(self):
        return bool(self.stored.flags & 64)

    @property
    def pinged(self):
        return self.stored.ping_user_ids

    @property
    def controls(self):
        return controls_of(vars(self.stored))

    @property
    def buttons(self):
        return [control["label"] for control in self.controls if control["type"] == 2]

    @property
    def options(self):
        return [option["label"] for control in self.controls for option in control.get("options", [])]

    def id_of(self, label):
        return next(control["custom_id"] for control in self.controls if control.get("label") == label)

    def __contains__(self, text):
        return text in self.text

    def __repr__(self):
        return f"<{'private' if self.private else 'public'}: {self.text!r} {self.buttons} {self.options}>"
