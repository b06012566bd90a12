// Copies the first patient's care to all the others.
document.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-same-care]")) return;
  const [first, ...others] = target.form.querySelectorAll(".plan");
  const fields = (plan) => [...plan.querySelectorAll("input:not([type=hidden]), select")];
  for (const plan of others) {
    fields(plan).forEach((field, n) => {
      const { value, checked } = fields(first)[n];
      Object.assign(field, field.type === "checkbox" ? { checked } : { value });
    });
    plan.dispatchEvent(new Event("input"));
  }
});
