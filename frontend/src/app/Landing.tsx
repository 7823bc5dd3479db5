import { lazy, Suspense } from "react";
import { Navigate, useLocation } from "react-router";
import { useUser } from "../accounts/session";
import { useClasses } from "../classrooms/classes";
import { FirstStep } from "./FirstStep";
import { Waiting } from "./Loaded";

// Not the route's own lazy page, which would be downloaded even for those who are sent on.
const HumPage = lazy(async () => ({ default: (await import("../humming/HumPage")).HumPage }));

/** Navigating to the front door with this counts as arriving from outside. */
export const ARRIVING = { replace: true, state: "arriving" };

/** Whoever has a class and arrives at the front door is shown their work. A link inside MusEd is obeyed. */
export function Landing() {
  const { key, state } = useLocation();
  const isArriving = key === "default" || state === ARRIVING.state;
  return <Suspense fallback={<Waiting />}>{isArriving ? <ByClasses /> : <HumPage />}</Suspense>;
}

function ByClasses() {
  const isStudent = useUser().role === "student";
  const classes = useClasses();
  if (classes.isPending) return <Waiting />;
  // An administrator is given every class, and may teach none.
  const hasClass = classes.data?.some(({ teaching }) => isStudent || teaching);
  if (hasClass) return <Navigate to={isStudent ? "/homework" : "/classes"} replace />;
  return <HumPage>{classes.data?.length === 0 && <FirstStep />}</HumPage>;
}
