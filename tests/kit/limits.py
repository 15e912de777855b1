"""Discord's limits, for all that the bot sends. simcord lets some of these through."""


def units(text):
    return len((text or "").encode("utf-16-le")) // 2


def check_message(message):
    assert units(message.get("content")) <= 2000
    total = 0
    for embed in message.get("embeds") or ():
        fields = embed.get("fields", [])
        assert len(fields) <= 25
        assert all(field["name"].strip() and field["value"].strip() for field in fields)
        parts = [
            (embed.get("title"), 256),
            (embed.get("description"), 4096),
            (embed.get("author", {}).get("name"), 256),
            (embed.get("footer", {}).get("text"), 2048),
            *((field["name"], 256) for field in fields),
            *((field["value"], 1024) for field in fields),
        ]
        assert all(units(text) <= limit for text, limit in parts)
        total += sum(units(text) for text, _ in parts)
    assert total <= 6000
    rows = message.get("components") or []
    controls = [control for row in rows for control in row["components"]]
    assert len(rows) <= 5
    assert all(1 <= len(row["components"]) <= 5 for row in rows)
    assert len({control["custom_id"] for control in controls}) == len(controls)
    for control in controls:
        _check_control(control)


def _check_control(control):
    assert 1 <= len(control["custom_id"]) <= 100
    if control["type"] == 2:
        assert 1 <= units(control["label"]) <= 80
    elif control["type"] == 3:
        options = control["options"]
        assert 0 <= control["min_values"] <= control["max_values"] <= len(options) <= 25
        assert control["min_values"] or not control.get("required", True)
        assert len({option["value"] for option in options}) == len(options) > 0
        assert all(1 <= units(option[key]) <= 100 for option in options for key in ("label", "value"))
        assert all(units(option.get("description")) <= 100 for option in options)
    else:
        assert len(control.get("value") or "") <= control["max_length"] <= 4000
        assert units(control.get("placeholder")) <= 100


def check_modal(modal):
    assert 1 <= units(modal["title"]) <= 45
    assert len(modal["custom_id"]) <= 100
    assert 1 <= len(modal["components"]) <= 5
    for label in modal["components"]:
        assert 1 <= units(label["label"]) <= 45
        _check_control(label["component"])


def check_choices(choices):
    assert len(choices) <= 25
    assert all(1 <= units(choice[key]) <= 100 for choice in choices for key in ("name", "value"))


def check_callback(body):
    """An interaction's first response."""
    data = body.get("data") or {}
    if body["type"] in (4, 7):
        assert data.get("content") or data.get("embeds")
        check_message(data)
    elif body["type"] == 8:
        check_choices(data["choices"])
    elif body["type"] == 9:
        check_modal(data)


def check_command(command):
    def size(part):
        children = [*part.get("options", []), *part.get("choices", [])]
        assert len(children) <= 25
        assert 1 <= len(part["name"]) <= 32
        if command["type"] == 1 and "value" not in part:
            assert 1 < len(part["description"]) <= 100
            assert not part["description"].endswith("…")
        assert not (part.get("required") and part.get("min_length"))  # It can break autocomplete.
        required = [bool(option.get("required")) for option in part.get("options", [])]
        assert required == sorted(required, reverse=True)
        return sum(len(str(part.get(key, ""))) for key in ("name", "description", "value")) + sum(
            map(size, children)
        )

    assert size(command) <= 8000
    assert (command.get("contexts"), command.get("integration_types")) == ([0], [0])  # For servers only.
