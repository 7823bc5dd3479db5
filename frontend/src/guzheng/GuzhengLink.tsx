import { ChevronRight } from "lucide-react";
import { useTranslation } from "react-i18next";
import { Row, Rows } from "../app/Rows";
import { GuzhengIcon } from "./GuzhengIcon";

/** The way in on a phone, whose tab bar is full. */
export function GuzhengLink() {
  const { t } = useTranslation();
  const title = t("app.sections.guzheng");
  return (
    <Rows label={title}>
      <Row
        to="/guzheng"
        title={title}
        detail={t("guzheng.contents")}
        before={<GuzhengIcon color="var(--accent)" strokeWidth={1.75} />}
        after={<ChevronRight size={18} />}
      />
    </Rows>
  );
}
