import csv
from uuid import uuid4

import pytest

from apps.studies.surveys import services
from tests.apps.steps import refusal

FACTORS = ["Rhythm | 节奏", "Melody", "=Form", "Costume"]


@pytest.fixture
def survey(teacher):
    body = {"title": "Dance", "factors": FACTORS, "groups": ["Expert", "Public"]}
    return f"/api/surveys/{teacher.post('/api/surveys', body).json()['id']}"


@pytest.fixture
def start(teacher, survey):
    return lambda kind, **more: teacher.post(f"{survey}/rounds", {"kind": kind, **more})


@pytest.fixture
def answer(stranger):
    def send(round_, values, group="", respondent=None):
        link = f"/api/questionnaires/{round_['address']['url'].rpartition('/')[2]}/answer"
        return stranger.put(link, {"respondent": respondent or uuid4(), "group": group, "values": values})

    return send


@pytest.fixture
def weighting(start, answer):
    round_ = start("weighting", dropped=["Costume"]).json()
    for group, values in [("Expert", [5, 4, 1]), ("Expert", [4, 3, 2]), ("Public", [1, 3, 2])]:
        answer(round_, values, group)
    return round_


def results(teacher, survey):
    return teacher.get(survey).json()["rounds"][-1]["results"]


def set_open(teacher, round_, is_open):
    return teacher.put(f"/api/survey-rounds/{round_['id']}", {"open": is_open})


def test_weighting_asks_about_what_more_than_half_chose_less_what_the_owner_drops(teacher, survey, start, answer):
    selection = start("selection").json()
    assert refusal(start("weighting")) == (400, "survey_too_few_factors")
    for values in ([1, 1, 1, 1], [1, 1, 1, 1], [1, 1, 1, 0], [1, 0, 0, 0]):
        answer(selection, values)
    assert results(teacher, survey)["kept"] == FACTORS[:3]
    assert start("weighting", dropped=["Melody"]).json()["factors"] == ["Rhythm | 节奏", "=Form"]
    assert refusal(answer(selection, [1, 1, 1, 1])) == (409, "survey_closed")
    assert refusal(set_open(teacher, selection, True)) == (409, "survey_round_settled")
    assert refusal(start("weighting")) == (409, "survey_round_started")
    (card,) = teacher.get("/api/surveys").json()["results"]
    assert (card["answers"], card["open_round"]) == (4, "weighting")


def test_totals_ranks_and_agreement_are_given_overall_and_by_group(teacher, survey, weighting):
    found = results(teacher, survey)
    overall, (experts, public) = found["overall"], found["groups"]
    assert (overall["totals"], overall["ranks"]) == ([10, 10, 5], [1, 1, 3])
    assert overall["concordance"]["w"] == pytest.approx(1 / 3)
    assert (experts["totals"], experts["concordance"]["w"]) == ([9, 7, 3], 1)
    assert (public["ranks"], public["concordance"]) == ([3, 1, 2], None)


def test_a_second_answer_replaces_the_first_even_when_the_round_is_full(teacher, survey, start, answer, monkeypatch):
    monkeypatch.setattr(services, "MAX_ANSWERS", 1)
    round_, respondent = start("selection").json(), uuid4()
    for values in ([1, 0, 0, 0], [0, 1, 0, 0]):
        assert answer(round_, values, respondent=respondent).status_code == 204
    assert refusal(answer(round_, [1, 1, 1, 1])) == (409, "survey_full")
    assert results(teacher, survey)["overall"]["totals"] == [0, 1, 0, 0]


def test_an_answer_must_fit_the_round(weighting, answer):
    for values in ([5, 5], [0, 1, 2], [1, 2, 6], [1, 2, 10**30]):
        assert refusal(answer(weighting, values, "Expert")) == (400, "survey_answer_incomplete")
    assert refusal(answer(weighting, [1, 2, 3], "Critic")) == (400, "survey_group_unknown")


def test_a_link_shows_the_questions_and_dies_with_its_round(teacher, stranger, weighting):
    link = f"/api/questionnaires/{weighting['address']['url'].rpartition('/')[2]}"
    assert stranger.get(link).json().keys() == {"title", "introduction", "kind", "open", "factors", "groups"}
    teacher.delete(f"/api/survey-rounds/{weighting['id']}")
    assert refusal(stranger.get(link)) == (404, "not_found")


def test_factors_are_distinct_and_stay_once_asked_about(teacher, survey, start):
    assert refusal(teacher.patch(survey, {"factors": ["A", "B", "A"]})) == (400, "survey_name_repeated")
    assert refusal(teacher.patch(survey, {"factors": ["A"]})) == (400, "survey_factor_count")
    start("selection")
    assert refusal(teacher.patch(survey, {"factors": ["A", "B"]})) == (409, "survey_in_use")
    teacher.patch(survey, {"title": "Ballet", "factors": FACTORS, "groups": []})
    assert teacher.get(survey).json()["title"] == "Ballet"


def test_closed_weights_are_a_rubric_that_can_be_shared(teacher, other_teacher, classroom, survey, weighting):
    def rubrics(client):
        return [rubric["criteria"] for rubric in client.get("/api/surveys/rubrics").json()["rubrics"]]

    assert rubrics(teacher) == []
    set_open(teacher, weighting, False)
    (rubric,) = rubrics(teacher)
    assert ([criterion["points"] for criterion in rubric], rubrics(other_teacher)) == ([40, 40, 20], [])
    teacher.patch(survey, {"shared": True})
    assert rubrics(other_teacher) == [rubric]
    body = {"classroom": classroom.pk, "kind": "rubric", "title": "Solo", "rubric": rubric}
    assert teacher.post("/api/assignments", body).json()["rubric"] == rubric


def test_the_exports_hold_the_results_and_the_answers(teacher, weighting):
    def rows(query):
        file = teacher.get(f"/api/survey-rounds/{weighting['id']}/file/csv?{query}")
        return list(csv.reader(file.content.decode("utf-8-sig").splitlines()))

    assert rows("language=zh")[1][:6] == ["全体", "3", "Rhythm | 节奏", "10", "3.333", "1"]
    header, first, *_ = rows("table=answers")
    assert (header[-1], first) == ("'=Form", ["1", "Expert", "5", "4", "1"])
