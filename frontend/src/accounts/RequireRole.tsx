import { Outlet } from "react-router";
import type { Role } from "../api/types";
import { NotFoundPage } from "../app/ErrorPages";
import { useUser } from "./session";

/** Spares other users a page on which the server would refuse everything. */
export function RequireRole({ roles }: { roles: Role[] }) {
  return roles.includes(useUser().role) ? <Outlet /> : <NotFoundPage />;
}
