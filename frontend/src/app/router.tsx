import { createBrowserRouter } from "react-router";
import { RequireLogin } from "../accounts/RequireLogin";
import { RequireRole } from "../accounts/RequireRole";
import { TEACHING } from "../accounts/session";
import { Landing } from "../homework/Landing";
import { CrashPage, NotFoundPage } from "./ErrorPages";
import { Shell } from "./Shell";
import { Waiting } from "./Loaded";

// One chunk for both pages, so that no download stands between a hum and its result.
const humming = () => import("../humming/pages");
const transcription = () => import("../transcription/pages");
const homework = () => import("../homework/pages");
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
      {
        path: "join/:code?",
        lazy: { Component: async () => (await import("../classrooms/JoinPage")).JoinPage },
      },
      {
        path: "survey/:token",
        lazy: { Component: async () => (await import("../surveys/AnswerPage")).AnswerPage },
      },
      {
        path: "link/:token",
        lazy: { Component: async () => (await import("../accounts/LinkPage")).LinkPage },
      },
      {
        element: (
          <RequireLogin>
            <Shell />
          </RequireLogin>
        ),
        children: [
          {
            Component: Landing,
            children: [{ index: true, lazy: { Component: async () => (await humming()).HumPage } }],
          },
          { path: "homework", lazy: { Component: async () => (await homework()).ListPage } },
          {
            path: "homework/:id/:tab?",
            lazy: { Component: async () => (await homework()).HomeworkPage },
          },
          {
            path: "voice",
            lazy: { Component: async () => (await import("../choir/RangePage")).RangePage },
          },
          { path: "progress", lazy: { Component: async () => (await progress()).OwnProgressPage } },
          {
            path: "inbox",
            lazy: { Component: async () => (await import("../inbox/InboxPage")).InboxPage },
          },
          { path: "searches/notes", lazy: { Component: async () => (await humming()).NotesPage } },
          { path: "searches/:id", lazy: { Component: async () => (await humming()).SearchPage } },
          {
            path: "transcriptions",
            lazy: { Component: async () => (await transcription()).SingPage },
          },
          {
            path: "transcriptions/:id",
            lazy: { Component: async () => (await transcription()).TranscriptPage },
          },
          {
            path: "transcriptions/:id/edit",
            lazy: { Component: async () => (await import("../transcription/EditPage")).EditPage },
          },
          {
            path: "library",
            lazy: { Component: async () => (await import("../library/LibraryPage")).LibraryPage },
          },

          {
            path: "library/:id",
            lazy: { Component: async () => (await import("../library/PiecePage")).PiecePage },
          },
          {
            path: "guzheng",
            lazy: { Component: async () => (await guzheng()).GuzhengPage },
            children: [
              { index: true, lazy: { Component: async () => (await guzheng()).CourseTab } },
              { path: "drills", lazy: { Component: async () => (await guzheng()).DrillsTab } },
              { path: "signs", lazy: { Component: async () => (await guzheng()).SignsTab } },
              { path: "tuner", lazy: { Component: async () => (await guzheng()).TunerTab } },
            ],
          },
          { path: "classes", lazy: { Component: async () => (await classrooms()).ClassesPage } },
          {
            element: <RequireRole roles={TEACHING} />,
            children: [
              {
                path: "classes/:id",
                lazy: { Component: async () => (await classrooms()).ClassPage },
                children: [
                  {
                    index: true,
                    lazy: {
                      Component: async () =>
                        (await import("../assignments/AssignmentsTab")).AssignmentsTab,
                    },
                  },
                  {
                    path: "students",
                    lazy: { Component: async () => (await classrooms()).StudentsTab },
                  },
                  {
                    path: "voices",
                    lazy: { Component: async () => (await import("../choir/VoicesTab")).VoicesTab },
                  },
                  {
                    path: "rounds",
                    lazy: {
                      Component: async () => (await import("../conducting/RoundsTab")).RoundsTab,
                    },
                  },
                  {
                    path: "roster",
                    lazy: {
                      Component: async () => (await import("../roster/RosterTab")).RosterTab,
                    },
                  },
                  {
                    path: "gradebook",
                    lazy: {
                      Component: async () =>
                        (await import("../gradebook/GradebookTab")).GradebookTab,
                    },
                  },
                  {
                    path: "settings",
                    lazy: { Component: async () => (await classrooms()).SettingsTab },
                  },
                ],
              },
              {
                path: "classes/:id/students/:studentId",
                lazy: { Component: async () => (await progress()).StudentProgressPage },
              },
              {
                path: "classes/:id/code",
                lazy: { Component: async () => (await classrooms()).CodePage },
              },
              ...["classes/:id/assignments/new", "assignments/new"].map((path) => ({
                path,
                lazy: { Component: async () => (await assignments()).NewAssignmentPage },
              })),
              {
                path: "assignments/:id",
                lazy: { Component: async () => (await assignments()).AssignmentPage },
              },
              {
                path: "assignments/:id/edit",
                lazy: { Component: async () => (await assignments()).EditAssignmentPage },
              },
              {
                path: "assignments/:id/upload",
                lazy: { Component: async () => (await assignments()).BulkPage },
              },
              {
                path: "marking/blind",
                lazy: { Component: async () => (await import("../marking/BlindPage")).BlindPage },
              },
              {
                path: "marking",
                lazy: {
                  Component: async () => (await import("../marking/MarkingPage")).MarkingPage,
                },
              },
              {
                path: "studies",
                lazy: {
                  Component: async () => (await import("../studies/StudiesPage")).StudiesPage,
                },
                children: [
                  {
                    index: true,
                    lazy: {
                      Component: async () => (await import("../cohorts/CohortsTab")).CohortsTab,
                    },
                  },
                  {
                    path: "experiments",
                    lazy: { Component: async () => (await studies()).StudiesTab },
                  },
                  {
                    path: "surveys",
                    lazy: { Component: async () => (await surveys()).SurveysTab },
                  },
                ],
              },
              {
                path: "studies/experiments/new",
                lazy: { Component: async () => (await studies()).DesignPage },
              },
              {
                path: "studies/experiments/:id",
                lazy: { Component: async () => (await studies()).StudyPage },
              },
              {
                path: "studies/experiments/:id/design",
                lazy: { Component: async () => (await studies()).RedesignPage },
              },
              {
                path: "studies/surveys/:id",
                lazy: { Component: async () => (await surveys()).SurveyPage },
              },
              {
                path: "dance/tracks/:id",
                lazy: { Component: async () => (await dance()).TrackPage },
              },
              {
                path: "dance/vocabularies/:id",
                lazy: { Component: async () => (await dance()).VocabularyPage },
              },
              {
                path: "dance/vocabularies/:id/tagging",
                lazy: { Component: async () => (await dance()).TaggingPage },
              },
              {
                path: "dance/lessons/:id",
                lazy: { Component: async () => (await dance()).LessonPage },
              },
              {
                path: "dance",
                lazy: { Component: async () => (await dance()).DancePage },
                children: [
                  { index: true, lazy: { Component: async () => (await dance()).TracksTab } },
                  { path: "styles", lazy: { Component: async () => (await dance()).StylesTab } },
                  {
                    path: "vocabularies",
                    lazy: { Component: async () => (await dance()).VocabulariesTab },
                  },
                  { path: "lessons", lazy: { Component: async () => (await dance()).LessonsTab } },
                ],
              },
              {
                path: "library/import",
                lazy: { Component: async () => (await import("../library/ImportPage")).ImportPage },
              },
              {
                path: "library/:id/fingering",
                lazy: {
                  Component: async () => (await import("../fingering/FingeringPage")).FingeringPage,
                },
              },
              ...["library/new", "library/:id/edit"].map((path) => ({
                path,
                lazy: { Component: async () => (await import("../editor/EditorPage")).EditorPage },
              })),
            ],
          },
          {
            element: <RequireRole roles={["administrator"]} />,
            children: [
              {
                path: "users",
                lazy: { Component: async () => (await import("../accounts/UsersPage")).UsersPage },
              },
              {
                path: "school",
                lazy: {
                  Component: async () => (await import("../accounts/SchoolPage")).SchoolPage,
                },
              },
            ],
          },
          {
            path: "account",
            lazy: { Component: async () => (await import("../accounts/AccountPage")).AccountPage },
          },
          { path: "*", Component: NotFoundPage },
        ],
      },
    ],
  },
]);
