"""Numbers, names and addresses as people type them."""

import re
import unicodedata
from decimal import Decimal

from apps.classrooms.roster.headers import HAN, header_key

_NOTHING = re.compile(r"[-–—/\\.?\s]*|n/?a|#n/a|null|nan|无|暂无|待定", re.IGNORECASE)
_SCIENTIFIC = re.compile(r"\d(?:[.,](\d+))?E\+(\d{1,3})|\d[.,](\d+)E(\d{1,3})", re.IGNORECASE)
_GROUPED = re.compile(r"\d{1,3}(?:,\d{3})+|\d{1,3}(?:\.\d{3}){2,}|\d+(?: \d+)+")
_NEEDLESS_DECIMALS = re.compile(r"(\d+)[.,]0{1,2}")
_EXACT_DIGITS = 15  # what a spreadsheet keeps of a number
_SPACE_IN_CHINESE = re.compile(f"(?<=[{HAN}·]) (?=[{HAN}·])")
_EAST_ASIAN = re.compile(f"[{HAN}·\u3040-\u30ff\uac00-\ud7a3]+")
_SUFFIX = re.compile(r"(?:jr|sr|ii|iii|iv)\.?", re.IGNORECASE)
_EMAIL = re.compile(r"(?:mailto:|[^<>]*<)?([^\s@<>,;]+@[^\s@<>,;]+)>?", re.IGNORECASE)
_DATE = re.compile(r"\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[/.]\d\d?[/.]\d{4}")
_LABEL = re.compile(
    r"(?:grand|sub)?totals?(?:students|count)?\d*(?:students)?|sum|count|(?:class)?average|mean|median|date|"
    r"points(?:possible)?|notes?|signature|studenttest|teststudent|endof(?:list|report)|page\d+(?:of\d+)?|"
    r"(?:class)?(?:teacher|instructor|tutor)|(?:numberof|total)students|"
    r"(?:generated|printed|exported|prepared|approved|checked)(?:by|on|at|from).*|\d+(?:students|rows|records)|"
    r"(?:合计|总计|小计|共计|合計|總計|总人数|人数|总数|平均|最高分|最低分|备注|说明|制表|填表|审核|打印|导出|日期|任课|班主任|"
    r"辅导员|教师|以下空白|以下无).*|.*(?:签名|签字|盖章|名单|名册)|共?\d+[人名条].*|第\d+页.*|[男女]生?\d+人?.*"
)


def _squeezed(text: str) -> str:
    return " ".join(text.split())


def number_in(cell: str) -> str:
    text = _squeezed(unicodedata.normalize("NFKC", cell))
    if _NOTHING.fullmatch(text):
        return ""
    if _GROUPED.fullmatch(text):
        return re.sub("[,. ]", "", text)
    if whole := _NEEDLESS_DECIMALS.fullmatch(text):
        return whole[1]
    if parts := _SCIENTIFIC.fullmatch(text):
        decimals, exponent = len(parts[1] or parts[3] or ""), int(parts[2] or parts[4])
        if exponent <= decimals and exponent < _EXACT_DIGITS:  # Every digit is still there.
            return str(int(Decimal(text.replace(",", "."))))
    return text


def is_destroyed(number: str) -> bool:
    """Whether a spreadsheet has rounded it to something like 2.02401E+11, or shown it as ####."""
    return bool(_SCIENTIFIC.fullmatch(number)) or (number.startswith("#") and not re.search(r"\d\d", number))


def name_in(cell: str) -> str:
    """`Li, Wei` is Wei Li, and `张　三`, spaced to line up with longer names, is 张三."""
    name = _SPACE_IN_CHINESE.sub("", _squeezed(unicodedata.normalize("NFC", cell)))
    match [part.strip() for part in re.split("[,，]", name)]:
        case [family, given] if not _SUFFIX.fullmatch(given):
            return joined_name(family, given)
    return name if name.strip("-–—/") else ""


def joined_name(family: str, given: str) -> str:
    family, given = (name_in(part) if "," not in part else _squeezed(part) for part in (family, given))
    return family + given if _EAST_ASIAN.fullmatch(family + given) else f"{given} {family}".strip()


def email_in(cell: str) -> str | None:
    """None where the cell holds something else."""
    text = unicodedata.normalize("NFKC", cell)
    if _NOTHING.fullmatch(text):
        return ""
    return address[1] if (address := _EMAIL.fullmatch(text)) else None


def is_label(text: str) -> bool:
    """Whether it is the wording of a total, a signature line or the like."""
    return ":" in text or "：" in text or bool(_LABEL.fullmatch(header_key(text)) or _DATE.fullmatch(text))
