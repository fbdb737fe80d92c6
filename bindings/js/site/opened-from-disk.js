// A browser runs no modules from a file, so this plain script is all that can say why the board stays empty.

if (location.protocol === "file:")
  document.body.textContent =
    "The board needs a web host. To try it here, run python3 -m http.server in its folder, and open localhost:8000.";
