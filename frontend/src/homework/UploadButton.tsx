import { Button, FileButton } from "@mantine/core";
import { Upload } from "lucide-react";
import { useTranslation } from "react-i18next";
import { RecordingLimits } from "../upload/RecordingLimits";
import classes from "./Homework.module.css";

/** A studio's alternative to the microphone. */
export function UploadButton({ onChosen }: { onChosen: (file: File) => void }) {
  const { t } = useTranslation();
  return (
    <>
      <FileButton onChange={(file) => file && onChosen(file)}>
        {(opener) => (
          <Button {...opener} variant="subtle" px="xs" leftSection={<Upload size={18} />}>
            {t("homework.studio.upload")}
          </Button>
        )}
      </FileButton>
      <div className={classes.limits}>
        <RecordingLimits />
      </div>
    </>
  );
}
