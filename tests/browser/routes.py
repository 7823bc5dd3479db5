"""Scripts that ask the running app for its pages, so that no list of them can fall behind the router."""

_APP = """
  const element = document.getElementById("root");
  const root = element[Object.keys(element).find((key) => key.startsWith("__reactContainer"))].stateNode;
  const find = (prop, fiber) =>
    fiber && (fiber.memoizedProps?.[prop] ?? find(prop, fiber.child) ?? find(prop, fiber.sibling));
  const [router, queries] = ["router", "client"].map((prop) => find(prop, root.current));
"""

ROUTES = """() => { APP
  const pathsOf = (routes, above) => routes.flatMap(({ path, children }) => {
    const whole = path ? `${above}/${path}` : above;
    return children ? pathsOf(children, whole) : [whole || "/"];
  });
  return pathsOf(router.routes, "");
}""".replace("APP", _APP)

OPEN = """async (path) => { APP
  await router.navigate(path);
  const isLoading = () => root.pendingLanes || queries.isFetching() || router.state.navigation.location
    || !document.querySelector("h1") || document.querySelector(".mantine-Loader-root");
  const deadline = performance.now() + 60000;
  for (let quietFrames = 0; quietFrames < 3; quietFrames = isLoading() ? 0 : quietFrames + 1) {
    if (performance.now() > deadline) throw new Error(`${path} never finished loading`);
    await new Promise(requestAnimationFrame);
  }
}""".replace("APP", _APP)
"""Goes to an address as a link would, and waits until nothing is being fetched or drawn."""
