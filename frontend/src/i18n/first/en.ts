import accounts from "../../accounts/strings/en";
import app from "../../app/strings/en";
import classrooms from "../../classrooms/strings/en";
import homework from "../../homework/strings/en";
import humming from "../../humming/strings/en";
import player from "../../player/strings/en";
import recorder from "../../recorder/strings/en";
import studies from "../../studies/strings/en";
import transcription from "../../transcription/strings/en";
import upload from "../../upload/strings/en";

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
