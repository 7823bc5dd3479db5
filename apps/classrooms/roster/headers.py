"""What registrars and learning platforms call their columns."""

import re
import unicodedata
from enum import StrEnum
from functools import lru_cache


class Field(StrEnum):
    NUMBER = "number"
    NAME = "name"
    FAMILY_NAME = "family_name"
    GIVEN_NAME = "given_name"
    EMAIL = "email"


ROLE, STATUS, ENABLED, SOURCE_ID = "role", "status", "enableduser", "sourcedid"
MAX_HEADER_LENGTH = 80

# The best comes first: Canvas has both "SIS User ID", the school's number, and "ID", its own.
_NAMES = {
    Field.NUMBER: """
        学号 學號 学生学号 學生學號 学员学号 学生编号 學生編號 学员编号 学生号 学员号 学籍号 學籍號
        学籍辅号 学工号 学号工号 工号学号
        学生证号 学生id studentnumber studentno studentnum studentnr studentid studentidnumber studentidno studentcode
        stuid stuno sid sisuserid sisid idnumber idno orgdefinedid identifier pupilnumber pupilid learnerid
        matriculationnumber matricnumber matricno admissionnumber admissionno registrationnumber registrationno regno
        enrolmentnumber enrollmentnumber rollnumber rollno xuehao xh 考号 考生号 准考证号
        username 用户名 账号 帐号 登录名 sisloginid loginid login userid sourcedid number 编号 編號 id
    """,
    Field.NAME: """
        姓名 学生姓名 學生姓名 学员姓名 中文姓名 中文名 真实姓名 全名 studentname studentsname studentfullname fullname
        nameofstudent pupilname learnername name names 学生 學生 学员 student pupil learner displayname 名字 xingming xm
        英文姓名 英文名 englishname
    """,
    Field.FAMILY_NAME: "姓 姓氏 familyname lastname surname studentlastname studentsurname legallastname lname last",
    Field.GIVEN_NAME: """
        名 givenname givennames firstname firstnames forename forenames studentfirstname legalfirstname fname first
    """,
    Field.EMAIL: """
        学生邮箱 studentemail studentemailaddress 邮箱 电子邮箱 电子邮件 电子邮件地址 邮箱地址 邮件地址 邮件 电邮
        電郵 郵箱 電子郵件 電子郵箱 電子信箱 email emailaddress schoolemail emailid mail
    """,
    ROLE: "role roles 角色 身份",
    STATUS: STATUS,
    ENABLED: ENABLED,
}
_MEANINGS = {key: (meaning, rank) for meaning, keys in _NAMES.items() for rank, key in enumerate(keys.split())}
_LOOSE_RANK = 100  # An exact header beats any that is known only by a part, such as "Name (parent)".
_ASIDE = re.compile(r"[(\[【].*?[)\]】]")
HAN = "\u3400-\u9fff\uf900-\ufaff\U00020000-\U000323af"


def header_key(text: str) -> str:
    """The same for any case, width, spacing and punctuation."""
    folded = unicodedata.normalize("NFKC", text[:MAX_HEADER_LENGTH]).casefold()
    return re.sub(r"[\W_]", "", re.sub(r"(?<=[a-z]) ?#", "number", folded))


def is_data(cell: str) -> bool:
    """Whether it is a number or an address, and so no header of a student's details."""
    return cell.isdecimal() or "@" in cell


@lru_cache(maxsize=1024)
def meaning_of(header: str) -> tuple[str, int] | None:
    """What a header stands for, and its rank among those that mean the same; lower is better."""
    if exact := _MEANINGS.get(header_key(header)):
        return exact
    bare = header_key(_ASIDE.sub("", unicodedata.normalize("NFKC", header[:MAX_HEADER_LENGTH])))
    chinese, english = re.sub(f"[^{HAN}]", "", bare), re.sub(f"[{HAN}]", "", bare)
    loose = _MEANINGS.get(bare) or (_MEANINGS.get(chinese) if english in _MEANINGS else None)
    return loose and (loose[0], loose[1] + _LOOSE_RANK)
