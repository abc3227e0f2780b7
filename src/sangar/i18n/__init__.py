"""Messages as data, and their sentences in English and Spanish."""

from sangar.i18n.catalogue import LANGUAGES, Language, Text, catalogue
from sangar.i18n.sentences import Message, Names, Wording, in_each_language

__all__ = [
    "LANGUAGES",
    "Language",
    "Message",
    "Names",
    "Text",
    "Wording",
    "catalogue",
    "in_each_language",
]
