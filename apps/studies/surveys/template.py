"""The dance paper's eleven factors, of music, movement and function, and its three kinds of respondent."""

import msgspec


class SurveyTemplate(msgspec.Struct, frozen=True):
    title: str
    factors: list[str]
    groups: list[str]


DANCE_TEMPLATE = SurveyTemplate(
    title="What makes a dance performance | 舞蹈表演的构成要素",
    factors=[
        "Musical rhythm | 音乐节奏",
        "Melody | 音乐旋律",
        "Musical emotion | 音乐情感",
        "Parts of the body moved | 动作部位",
        "Form of movement | 动作形式",
        "Complexity of movement | 动作复杂度",
        "Use of space | 空间运用",
        "Style of movement | 动作风格",
        "Benefit to fitness | 健身效果",
        "Aesthetic feeling | 审美情感",
        "Traditional costume | 传统服饰",
    ],
    groups=["Dance expert | 舞蹈专家", "Professional | 从业人员", "Member of the public | 普通参与者"],
)
