// Draws each chart to fit the screen, and saves it as it would be on a wide one.
const phone = matchMedia("screen and (max-width: 700px)");
const OPTIONS = { renderer: "svg", actions: false };
const NARROWEST_PLOT = 170;

function narrowed({ hconcat, ...spec }, room) {
  const wrapped = (text, letter) => [text].flat().join(" ").match(new RegExp(`\\S.{0,${Math.floor(room / letter)}}(?= |$)|\\S+`, "g")) ?? "";
  const { text = "", subtitle = "" } = typeof spec.title === "string" ? { text: spec.title } : (spec.title ?? {});
  const { axis, legend, title, ...config } = spec.config ?? {};
  return {
    ...spec,
    ...(hconcat && { vconcat: hconcat }),
    title: { text: wrapped(text, 8), subtitle: wrapped(subtitle, 7) },
    config: { ...config, title, axis: { ...axis, labelLimit: 170 }, legend: { ...legend, orient: "top", columns: 2, labelLimit: 130 } },
  };
}

async function draw(host, spec) {
  const room = host.parentNode.clientWidth;
  const { view } = await vegaEmbed(host, phone.matches ? narrowed(spec, room) : spec, OPTIONS);
  const excess = () => host.querySelector("svg").width.baseVal.value - room;
  if (phone.matches && excess() > 0) await view.width(Math.max(NARROWEST_PLOT, view.width() - excess())).resize().runAsync();
}

async function picture(spec, kind) {
  const inked = (key, value) => (value === "currentColor" && /color$/i.test(key) ? "black" : value);
  const onPaper = { ...JSON.parse(JSON.stringify(spec), inked), background: "white" };
  const { view } = await vegaEmbed(document.createElement("div"), onPaper, OPTIONS);
  return view.toImageURL(kind, kind === "png" ? 3 : 1);
}

for (const figure of document.querySelectorAll("figure:has(.tl-chart)")) {
  const spec = JSON.parse(figure.querySelector("script").textContent);
  const name = String(spec.title?.text ?? spec.title ?? "chart").toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-");
  const redraw = () => draw(figure.querySelector(".tl-chart"), spec);
  phone.addEventListener("change", redraw);
  redraw();
  figure.querySelector("[download]").download = `${name}.pdf`;
  for (const link of figure.querySelectorAll("[data-kind]")) {
    link.addEventListener("click", async (event) => {
      event.preventDefault();
      const { kind } = link.dataset;
      Object.assign(document.createElement("a"), { download: `${name}.${kind}`, href: await picture(spec, kind) }).click();
    });
  }
}
