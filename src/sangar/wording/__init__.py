"""Messages as data, and their sentences in English and Spanish."""

from sangar.wording.catalogue import LANGUAGES, Language, Text, catalogue
from sangar.wording.sentences import Message, Names, Wording

__all__ = ["LANGUAGES", "Language", "Message", "Names", "Text", "Wording", "catalogue"]
