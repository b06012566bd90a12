// The clipboard API exists only on HTTPS and localhost, so a LAN needs the older command.
document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-copy]");
  if (!button) return;
  document.getElementById(button.dataset.copy).select();
  button.textContent = document.execCommand("copy") ? "Copied" : "Press Ctrl+C";
});
