// Starts each part, and the few controls that belong to none.
/* global root, one, recalled, remember, forgetEverything, onClick, startFigures, startCells */
/* global startLearn, startCheck, startPractise, startData, startSetting, startMarking, startEditor, startRoutes */

function startTheme() {
  const theme = recalled("theme", "");
  if (theme) root.dataset.theme = theme;
  onClick("#theme", () => {
    root.dataset.theme = getComputedStyle(root).colorScheme === "dark" ? "light" : "dark";
    remember("theme", root.dataset.theme);
  });
}

if (typeof WebAssembly === "object" && typeof DecompressionStream === "function") {
  one("#unsupported").hidden = true;
  startTheme();
  startFigures();
  startCells(one("main"));
  startLearn();
  startCheck();
  startPractise();
  startData();
  startSetting();
  startMarking();
  startEditor();
  onClick("#skip", () => one("main > :not([hidden]) h1").focus());
  onClick("#erase", () => confirm("Erase every sheet, exercise, table, question, lesson and class that this page keeps on this device?") && forgetEverything());
  startRoutes();
}
