import accounts from "../accounts/strings/en";
import app from "../app/strings/en";
import assignments from "../assignments/strings/en";
import choir from "../choir/strings/en";
import classrooms from "../classrooms/strings/en";
import cohorts from "../cohorts/strings/en";
import danceExercise from "../dance/exercise/strings/en";
import conducting from "../conducting/strings/en";
import dance from "../dance/strings/en";
import lessons from "../dance/lessons/strings/en";
import vocabularies from "../dance/vocabularies/strings/en";
import editor from "../editor/strings/en";
import feedback from "../feedback/strings/en";
import fingering from "../fingering/strings/en";
import gradebook from "../gradebook/strings/en";
import guzhengExercise from "../guzheng/exercise/strings/en";
import guzheng from "../guzheng/strings/en";
import homework from "../homework/strings/en";
import humming from "../humming/strings/en";
import inbox from "../inbox/strings/en";
import jobs from "../jobs/strings/en";
import library from "../library/strings/en";
import marking from "../marking/strings/en";
import media from "../media/strings/en";
import notation from "../notation/strings/en";
import player from "../player/strings/en";
import privacy from "../privacy/strings/en";
import progress from "../progress/strings/en";
import recorder from "../recorder/strings/en";
import rhythm from "../rhythm/strings/en";
import roster from "../roster/strings/en";
import status from "../status/strings/en";
import storage from "../storage/strings/en";
import studies from "../studies/strings/en";
import surveys from "../surveys/strings/en";
import transcription from "../transcription/strings/en";
import upload from "../upload/strings/en";

export const translation = {
  accounts,
  app,
  assignments,
  choir,
  classrooms,
  cohorts,
  conducting,
  dance,
  danceExercise,
  editor,
  feedback,
  fingering,
  gradebook,
  guzhengExercise,
  guzheng,
  homework,
  humming,
  inbox,
  jobs,
  lessons,
  library,
  marking,
  media,
  notation,
  player,
  privacy,
  progress,
  recorder,
  rhythm,
  roster,
  status,
  storage,
  studies,
  surveys,
  transcription,
  upload,
  vocabularies,
};
