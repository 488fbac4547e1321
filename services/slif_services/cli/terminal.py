"""Text from files and papers must not steer the terminal."""


def printable(text: str) -> str:
    return "".join(character if character.isprintable() else " " for character in text)
