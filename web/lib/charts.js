// Chart.js, in the colours of the style sheet.
"use strict";

/** @param {string} name A custom property of styles/base.css. */
function themeColour(name) {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
}

/**
 * @param {AbortSignal} signal @param {string} description @param {ChartConfiguration} configuration
 */
function plot(signal, description, configuration) {
  Chart.defaults.color = themeColour("faint");
  Chart.defaults.borderColor = themeColour("line");
  Chart.defaults.font.family = getComputedStyle(document.body).fontFamily;
  Chart.defaults.animation = false;
  Chart.defaults.maintainAspectRatio = false;
  Chart.defaults.interaction.mode = "index";
  Chart.defaults.interaction.intersect = false;
  Chart.defaults.plugins.legend.labels.boxWidth = 22;
  Chart.defaults.plugins.legend.labels.boxHeight = 0;
  const canvas = html("canvas", { role: "img", "aria-label": description });
  const element = html("div", { class: "plot" }, canvas);
  const chart = new Chart(canvas, configuration);
  signal.addEventListener("abort", () => chart.destroy());
  return { element, chart };
}

/** @param {string} colour @param {boolean} dashed So that colour alone never tells lines apart. */
function lineStyle(colour, dashed) {
  return {
    borderColor: themeColour(colour),
    backgroundColor: themeColour(colour),
    borderWidth: 2,
    borderDash: dashed ? [6, 3] : [],
  };
}
