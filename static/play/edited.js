// A warning or a preview is about the values that were sent. Editing one brings back the form's ordinary button.
document.addEventListener("input", ({ target: { form } }) => {
  if (!form?.querySelector("[data-after-edit]")) return;
  for (const part of form.querySelectorAll("[data-focus], [name=go_ahead], [name=accept]")) part.remove();
  form.querySelector("[data-after-edit]").hidden = false;
});
