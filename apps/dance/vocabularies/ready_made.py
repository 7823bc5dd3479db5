"""The vocabularies that every school starts with. No labelled music exists to train them on, except for the example."""

from django.db import transaction

from apps.dance.models import Label, Source, Training, Vocabulary

EXAMPLE = "genre"

# The vocabulary's names, then those of its labels.
READY_MADE: dict[str, tuple[tuple[str, str], dict[str, str]]] = {
    "instrument": (
        ("Instrument", "乐器"),
        {
            "Guzheng": "古筝",
            "Guqin": "古琴",
            "Pipa": "琵琶",
            "Yangqin": "扬琴",
            "Erhu": "二胡",
            "Morin khuur": "马头琴",
            "Dizi": "笛子",
            "Hulusi": "葫芦丝",
            "Suona": "唢呐",
            "Percussion": "打击乐",
            "Piano": "钢琴",
            "Voice": "人声",
        },
    ),
    "ethnic-style": (
        ("Ethnic style", "民族风格"),
        {"Dai": "傣族", "Tibetan": "藏族", "Mongolian": "蒙古族", "Uyghur": "维吾尔族", "Han": "汉族"},
    ),
    "opera": (
        ("Opera", "戏曲剧种"),
        {
            "Peking opera": "京剧",
            "Kunqu": "昆曲",
            "Shaoxing opera": "越剧",
            "Huangmei opera": "黄梅戏",
            "Henan opera": "豫剧",
            "Pingju": "评剧",
            "Cantonese opera": "粤剧",
            "Qinqiang": "秦腔",
        },
    ),
    "broadcast": (
        ("Broadcast", "节目类型"),
        {
            "Advertisement": "广告",
            "Poetry recitation": "诗歌朗诵",
            "Weather forecast": "天气预报",
            "Basketball match": "篮球比赛",
            "Song": "歌曲",
            "Traditional opera": "戏曲",
            "Live event": "现场活动",
            "Narration": "旁白",
            "Sound effects": "音效",
            "Film or TV dialogue": "影视对白",
        },
    ),
    EXAMPLE: (("Genre", "音乐流派"), {"Classical": "古典", "Electronic": "电子", "Pop": "流行", "Rock": "摇滚"}),
}


def install_ready_made() -> None:
    """Each is made once. It cannot be deleted, and whatever the school changes in it stays."""
    installed = set(Vocabulary.objects.values_list("ready_made", flat=True))
    for key in READY_MADE:
        if key not in installed:
            _install(key)


@transaction.atomic
def _install(key: str) -> None:
    (name, name_zh), names = READY_MADE[key]
    vocabulary, created = Vocabulary.objects.get_or_create(name=name, defaults={"name_zh": name_zh, "ready_made": key})
    if not created:
        return
    labels = Label.objects.bulk_create(Label(vocabulary=vocabulary, name=en, name_zh=zh) for en, zh in names.items())
    if key == EXAMPLE:
        label_ids = {label.name.lower(): label.pk for label in labels}
        training = Training.objects.create(vocabulary=vocabulary, name=key, source=Source.SHIPPED, label_ids=label_ids)
        training.classifiers.create(method="dbn")
