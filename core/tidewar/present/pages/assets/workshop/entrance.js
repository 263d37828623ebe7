// The way into the workshop, from any page.

/** Send a message that opens a file, and go to it. A refusal is shown in `trouble`. */
async function toWorkshop(verb, message, trouble) {
  const { file, error } = await send(verb, message);
  if (file) location.assign(`${address("/workshop")}&${new URLSearchParams({ file })}`);
  else say(trouble, sentence(error));
}
