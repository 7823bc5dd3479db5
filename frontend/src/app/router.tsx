import type { ComponentType } from "react";
import { createBrowserRouter } from "react-router";
import { RequireLogin } from "../accounts/RequireLogin";
import { RequireRole } from "../accounts/RequireRole";
import { TEACHING } from "../accounts/session";
import { loadAllStrings } from "../i18n/language";
import { CrashPage, NotFoundPage } from "./ErrorPages";
import { Landing } from "./Landing";
import { Waiting } from "./Loaded";
import { Shell } from "./Shell";

/** A page that is downloaded on the first visit, with the strings that the first pages do without. */
function page<Name extends string>(
  load: () => Promise<Record<NoInfer<Name>, ComponentType>>,
  name: Name,
) {
  return { Component: async () => (await Promise.all([load(), loadAllStrings()]))[0][name] };
}

const humming = () => import("../humming/pages");
const transcription = () => import("../transcription/pages");
const classrooms = () => import("../classrooms/pages");
const assignments = () => import("../assignments/pages");
const guzheng = () => import("../guzheng/pages");
const dance = () => import("../dance/pages");
const surveys = () => import("../surveys/pages");
const studies = () => import("../studies/pages");
const progress = () => import("../progress/pages");

export const router = createBrowserRouter([
  {
    ErrorBoundary: CrashPage,
    HydrateFallback: Waiting,
    children: [
      { path: "join/:code?", lazy: page(() => import("../classrooms/JoinPage"), "JoinPage") },
      { path: "survey/:token", lazy: page(() => import("../surveys/AnswerPage"), "AnswerPage") },
      { path: "link/:token", lazy: page(() => import("../accounts/LinkPage"), "LinkPage") },
      {
        element: (
          <RequireLogin>
            <Shell />
          </RequireLogin>
        ),
        children: [
          { index: true, Component: Landing },
          {
            path: "homework",
            lazy: { Component: async () => (await import("../homework/ListPage")).ListPage },
          },
          {
            path: "homework/:id/:tab?",
            lazy: page(() => import("../homework/HomeworkPage"), "HomeworkPage"),
          },
          { path: "voice", lazy: page(() => import("../choir/RangePage"), "RangePage") },
          { path: "progress", lazy: page(progress, "OwnProgressPage") },
          { path: "inbox", lazy: page(() => import("../inbox/InboxPage"), "InboxPage") },
          { path: "searches/notes", lazy: page(humming, "NotesPage") },
          { path: "searches/:id", lazy: page(humming, "SearchPage") },
          { path: "transcriptions", lazy: page(transcription, "SingPage") },
          { path: "transcriptions/:id", lazy: page(transcription, "TranscriptPage") },
          {
            path: "transcriptions/:id/edit",
            lazy: page(() => import("../transcription/EditPage"), "EditPage"),
          },
          { path: "library", lazy: page(() => import("../library/LibraryPage"), "LibraryPage") },
          { path: "library/:id", lazy: page(() => import("../library/PiecePage"), "PiecePage") },
          {
            path: "guzheng",
            lazy: page(guzheng, "GuzhengPage"),
            children: [
              { index: true, lazy: page(guzheng, "CourseTab") },
              { path: "drills", lazy: page(guzheng, "DrillsTab") },
              { path: "signs", lazy: page(guzheng, "SignsTab") },
              { path: "tuner", lazy: page(guzheng, "TunerTab") },
            ],
          },
          { path: "classes", lazy: page(classrooms, "ClassesPage") },
          {
            element: <RequireRole roles={TEACHING} />,
            children: [
              {
                path: "classes/:id",
                lazy: page(classrooms, "ClassPage"),
                children: [
                  {
                    index: true,
                    lazy: page(() => import("../assignments/AssignmentsTab"), "AssignmentsTab"),
                  },
                  { path: "students", lazy: page(classrooms, "StudentsTab") },
                  { path: "voices", lazy: page(() => import("../choir/VoicesTab"), "VoicesTab") },
                  {
                    path: "rounds",
                    lazy: page(() => import("../conducting/RoundsTab"), "RoundsTab"),
                  },
                  { path: "roster", lazy: page(() => import("../roster/RosterTab"), "RosterTab") },
                  {
                    path: "gradebook",
                    lazy: page(() => import("../gradebook/GradebookTab"), "GradebookTab"),
                  },
                  { path: "settings", lazy: page(classrooms, "SettingsTab") },
                ],
              },
              {
                path: "classes/:id/students/:studentId",
                lazy: page(progress, "StudentProgressPage"),
              },
              { path: "classes/:id/code", lazy: page(classrooms, "CodePage") },
              ...["classes/:id/assignments/new", "assignments/new"].map((path) => ({
                path,
                lazy: page(assignments, "NewAssignmentPage"),
              })),
              { path: "assignments/:id", lazy: page(assignments, "AssignmentPage") },
              { path: "assignments/:id/edit", lazy: page(assignments, "EditAssignmentPage") },
              { path: "assignments/:id/upload", lazy: page(assignments, "BulkPage") },
              {
                path: "marking/blind",
                lazy: page(() => import("../marking/BlindPage"), "BlindPage"),
              },
              {
                path: "marking",
                lazy: page(() => import("../marking/MarkingPage"), "MarkingPage"),
              },
              {
                path: "studies",
                lazy: page(() => import("../studies/StudiesPage"), "StudiesPage"),
                children: [
                  { index: true, lazy: page(() => import("../cohorts/CohortsTab"), "CohortsTab") },
                  { path: "experiments", lazy: page(studies, "StudiesTab") },
                  { path: "surveys", lazy: page(surveys, "SurveysTab") },
                ],
              },
              { path: "studies/experiments/new", lazy: page(studies, "DesignPage") },
              { path: "studies/experiments/:id", lazy: page(studies, "StudyPage") },
              { path: "studies/experiments/:id/design", lazy: page(studies, "RedesignPage") },
              { path: "studies/surveys/:id", lazy: page(surveys, "SurveyPage") },
              { path: "dance/tracks/:id", lazy: page(dance, "TrackPage") },
              { path: "dance/vocabularies/:id", lazy: page(dance, "VocabularyPage") },
              { path: "dance/vocabularies/:id/tagging", lazy: page(dance, "TaggingPage") },
              { path: "dance/lessons/:id", lazy: page(dance, "LessonPage") },
              {
                path: "dance",
                lazy: page(dance, "DancePage"),
                children: [
                  { index: true, lazy: page(dance, "TracksTab") },
                  { path: "styles", lazy: page(dance, "StylesTab") },
                  { path: "vocabularies", lazy: page(dance, "VocabulariesTab") },
                  { path: "lessons", lazy: page(dance, "LessonsTab") },
                ],
              },
              {
                path: "library/import",
                lazy: page(() => import("../library/ImportPage"), "ImportPage"),
              },
              {
                path: "library/:id/fingering",
                lazy: page(() => import("../fingering/FingeringPage"), "FingeringPage"),
              },
              ...["library/new", "library/:id/edit"].map((path) => ({
                path,
                lazy: page(() => import("../editor/EditorPage"), "EditorPage"),
              })),
            ],
          },
          {
            element: <RequireRole roles={["administrator"]} />,
            children: [
              { path: "users", lazy: page(() => import("../accounts/UsersPage"), "UsersPage") },
              { path: "school", lazy: page(() => import("../accounts/SchoolPage"), "SchoolPage") },
              { path: "status", lazy: page(() => import("../status/StatusPage"), "StatusPage") },
            ],
          },
          { path: "account", lazy: page(() => import("../accounts/AccountPage"), "AccountPage") },
          {
            path: "account/storage",
            lazy: page(() => import("../storage/StoragePage"), "StoragePage"),
          },
          { path: "*", Component: NotFoundPage },
        ],
      },
    ],
  },
]);
