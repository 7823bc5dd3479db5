import { Button, Menu } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { ChevronDown } from "lucide-react";
import { useTranslation } from "react-i18next";
import { api, bodyOf } from "../api/client";
import type { Schemas } from "../api/types";
import { SURVEYS } from "./surveys";
import { useWording } from "./wording";

/** For the assignment form. It shows nothing until some survey has weights to offer. */
export function SurveyRubricPicker(props: { onPick: (rubric: Schemas["Criterion"][]) => void }) {
  const { t } = useTranslation();
  const worded = useWording();
  const { data } = useQuery({
    queryKey: [SURVEYS, "rubrics"],
    queryFn: () => bodyOf(api.GET("/api/surveys/rubrics")),
  });
  if (!data?.rubrics.length) return null;
  return (
    <Menu position="bottom-start">
      <Menu.Target>
        <Button variant="default" rightSection={<ChevronDown size={16} />}>
          {t("surveys.rubric.pick")}
        </Button>
      </Menu.Target>
      <Menu.Dropdown maw="90vw">
        {data.rubrics.map(({ survey, title, criteria }) => (
          <Menu.Item
            key={survey}
            onClick={() =>
              props.onPick(criteria.map(({ name, points }) => ({ name: worded(name), points })))
            }
          >
            {worded(title)}
          </Menu.Item>
        ))}
      </Menu.Dropdown>
    </Menu>
  );
}
