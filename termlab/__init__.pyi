from .corpus import Corpus as Corpus
from .corpus import read_corpus as read_corpus
from .errors import TermlabError as TermlabError
from .version import __version__ as __version__
