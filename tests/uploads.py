from base64 import b64encode


def sheet(name, content):
    """A request's body that carries a spreadsheet."""
    content = content.encode() if isinstance(content, str) else content
    return {"sheet": {"name": name, "content": b64encode(content).decode()}}
