// Runs at once, in any browser however old: it picks the theme and the language, and says so if the
// browser cannot run the rest. So it keeps to old JavaScript.
(function () {
  var root = document.documentElement;
  var dark = matchMedia("screen and (prefers-color-scheme: dark)");
  function theme() {
    root.setAttribute("data-jp-theme-light", String(!dark.matches)); // as JupyterLab marks it
  }
  dark.addListener(theme);
  theme();

  var asked = /[?&]lang=([a-z]+)/i.exec(location.search);
  var other = asked && document.getElementById("in-" + asked[1].toLowerCase());
  if (other) {
    document.getElementById("page").innerHTML = other.innerHTML;
    root.lang = other.lang;
    document.title = other.title;
  }

  var modern = window.WebAssembly && window.Worker && window.TransformStream;
  var trouble = location.protocol === "file:" ? "file" : modern ? "" : "old";
  if (trouble) {
    root.setAttribute("data-state", "failed");
    document.getElementById("trouble-" + trouble).hidden = false;
  }
})();
