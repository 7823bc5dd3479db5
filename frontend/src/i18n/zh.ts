import accounts from "../accounts/strings/zh";
import app from "../app/strings/zh";
import assignments from "../assignments/strings/zh";
import choir from "../choir/strings/zh";
import classrooms from "../classrooms/strings/zh";
import cohorts from "../cohorts/strings/zh";
import danceExercise from "../dance/exercise/strings/zh";
import conducting from "../conducting/strings/zh";
import dance from "../dance/strings/zh";
import lessons from "../dance/lessons/strings/zh";
import vocabularies from "../dance/vocabularies/strings/zh";
import editor from "../editor/strings/zh";
import feedback from "../feedback/strings/zh";
import fingering from "../fingering/strings/zh";
import gradebook from "../gradebook/strings/zh";
import guzhengExercise from "../guzheng/exercise/strings/zh";
import guzheng from "../guzheng/strings/zh";
import homework from "../homework/strings/zh";
import humming from "../humming/strings/zh";
import inbox from "../inbox/strings/zh";
import jobs from "../jobs/strings/zh";
import library from "../library/strings/zh";
import marking from "../marking/strings/zh";
import media from "../media/strings/zh";
import notation from "../notation/strings/zh";
import player from "../player/strings/zh";
import privacy from "../privacy/strings/zh";
import progress from "../progress/strings/zh";
import recorder from "../recorder/strings/zh";
import rhythm from "../rhythm/strings/zh";
import roster from "../roster/strings/zh";
import status from "../status/strings/zh";
import storage from "../storage/strings/zh";
import studies from "../studies/strings/zh";
import surveys from "../surveys/strings/zh";
import transcription from "../transcription/strings/zh";
import upload from "../upload/strings/zh";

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

const files = import.meta.glob<object>("./notices/*.zh.json", { eager: true, import: "default" });

/** The server's messages, by code. English has no such table, since each message arrives in English. */
export const notices: object = Object.assign({}, ...Object.values(files));
