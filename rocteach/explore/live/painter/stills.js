// Leaves the links to live explorers out of the saved notebook, as stills.py does on a server.
// A link is dead after a restart, and would be shown as an error in place of the still picture.

const WIDGET_VIEW = "application/vnd.jupyter.widget-view+json";

export function saveAsStills({ model }) {
  // Where JupyterLab and Notebook 7 keep the open notebook, and where Notebook 6 does.
  const notebook = model.widget_manager?.context?.model ?? model.widget_manager?.notebook;
  // Notebook 6 seals the notebook itself.
  const prototype = notebook && Object.getPrototypeOf(notebook);
  if (!prototype?.toJSON || prototype.rocteachSavesStills) return;
  const stillText = model.get("still_text");
  const asStill = (output) => {
    if ([output.data?.["text/plain"]].flat().join("") !== stillText) return output;
    const { [WIDGET_VIEW]: _, ...data } = output.data;
    return { ...output, data };
  };
  const { toJSON } = prototype;
  prototype.rocteachSavesStills = true;
  prototype.toJSON = function () {
    const saved = toJSON.call(this);
    const cells = saved.cells.map((cell) => (cell.outputs ? { ...cell, outputs: cell.outputs.map(asStill) } : cell));
    return { ...saved, cells };
  };
}
