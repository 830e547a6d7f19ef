export const notebook = (cells, metadata = { language_info: { name: "python" } }) =>
  JSON.stringify({ cells, metadata, nbformat: 4, nbformat_minor: 5 }, null, 1);

export const code = (source, ...outputs) => ({ cell_type: "code", source, outputs, metadata: {} });

export const stream = (text, name = "stdout") => ({ output_type: "stream", name, text });

export const display = (data) => ({ output_type: "display_data", data, metadata: {} });

export const plot = (bytes) => display({ "image/png": bytes.toString("base64"), "text/plain": "<Figure>" });
