import accounts from "../../accounts/strings/zh";
import app from "../../app/strings/zh";
import classrooms from "../../classrooms/strings/zh";
import homework from "../../homework/strings/zh";
import humming from "../../humming/strings/zh";
import player from "../../player/strings/zh";
import recorder from "../../recorder/strings/zh";
import studies from "../../studies/strings/zh";
import transcription from "../../transcription/strings/zh";
import upload from "../../upload/strings/zh";

export const translation = {
  accounts,
  app,
  classrooms,
  homework,
  humming,
  player,
  recorder,
  studies,
  transcription,
  upload,
};
