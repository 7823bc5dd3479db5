import { expect, test } from "vitest";
import { entryOf, faultsOf, markingOf, numberIn, typed, type Marking } from "./entry";

const UNMARKED = { mark: null, rubric_points: [] };
const rubricOf = (most: number[]) => most.map((points) => ({ name: "", points }));

function typing(keys: string, most: number[], saved: Marking = UNMARKED) {
  const rubric = rubricOf(most);
  return [...keys].reduce((entry, key) => typed(entry, key, rubric), entryOf(saved, rubric));
}

test.each([
  ["100", [], { mark: 100, rubric_points: [] }],
  ["72.5", [], { mark: 72.5, rubric_points: [] }],
  ["4035", [5, 5, 5, 5], { mark: null, rubric_points: [4, 0, 3, 5] }],
  ["4.53", [5, 5], { mark: null, rubric_points: [4.5, 3] }],
  ["10187", [10, 20, 10], { mark: null, rubric_points: [10, 18, 7] }],
])("%s on the rubric %j", (keys, most, marking) => {
  const entry = typing(keys, most);
  expect([markingOf(entry), faultsOf(entry, rubricOf(most))]).toEqual([marking, []]);
});

test("a digit too many, or a criterion left out, is a fault rather than another mark", () => {
  expect(faultsOf(typing("855", []), [])).toEqual([0]);
  expect(faultsOf(typing("444", [5, 5]), rubricOf([5, 5]))).toEqual([1]);
  expect(faultsOf(typing("4", [5, 5]), rubricOf([5, 5]))).toEqual([1]);
});

test("typing replaces a saved mark, and new points replace one that overrode the rubric", () => {
  expect(typing("9", [], { mark: 70, rubric_points: [] }).boxes).toEqual(["9"]);
  const overridden = { mark: 95, rubric_points: [4, 4] };
  expect(typing("", [5, 5], overridden).boxes).toEqual(["4", "4", "95"]);
  expect(typing("3", [5, 5], overridden).boxes).toEqual(["3", "4", ""]);
});

test("numbers are read as people type them", () => {
  expect(["８５", "4。5", " 4,5", "1e2", "-1"].map(numberIn)).toEqual([85, 4.5, 4.5, NaN, NaN]);
});
