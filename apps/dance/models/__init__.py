from apps.dance.models.lessons import Cut, Lesson
from apps.dance.models.tracks import StyleTable, Track
from apps.dance.models.vocabularies import (
    Classifier,
    KeptDescription,
    Label,
    Source,
    StoredEncoder,
    Suggestion,
    Tag,
    Training,
    Vocabulary,
)

__all__ = [
    "Classifier",
    "Cut",
    "KeptDescription",
    "Label",
    "Lesson",
    "Source",
    "StoredEncoder",
    "StyleTable",
    "Suggestion",
    "Tag",
    "Track",
    "Training",
    "Vocabulary",
]
