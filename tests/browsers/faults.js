// Runs in the browser before the page's own scripts, since WebDriver does not report a page's exceptions.

{
  // Session storage outlasts a reload. An empty entry tells a page without faults from one that was not watched.
  sessionStorage.faults ??= "";
  const note = (fault) => (sessionStorage.faults += `${fault}\n`);

  addEventListener("error", ({ message, filename, lineno }) => note(`${message} at ${filename}:${lineno}`));
  addEventListener("unhandledrejection", ({ reason }) => note(`unhandled rejection: ${reason}`));
  addEventListener("securitypolicyviolation", ({ violatedDirective }) => note(`violated ${violatedDirective}`));
}
