// Written for any browser, so that one which cannot run the page is told so.
(function () {
  var can = window.HTMLDialogElement && window.AbortSignal && AbortSignal.timeout && window.CSS && CSS.supports("width", "1cqw");
  document.getElementById("too-old").hidden = Boolean(can);
})();
