/** What the tests of several players share. */
import jsQR from "jsqr";

/** Sends a harness client to where a link leads. */
export function follow(client, link, type = "join") {
  return client.ok(type, Object.fromEntries(new URLSearchParams(new URL(link).hash.slice(1))));
}

/** Reads the QR code on show from a picture of it, as a phone would. */
export async function scan({ page }) {
  const png = await page.locator(".qr").screenshot();
  const { width, height, pixels } = await page.evaluate(
    async (bytes) => {
      const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
      const { width, height } = image;
      const pen = new OffscreenCanvas(width, height).getContext("2d");
      pen.drawImage(image, 0, 0);
      return { width, height, pixels: pen.getImageData(0, 0, width, height).data };
    },
    [...png],
  );
  return jsQR(Uint8ClampedArray.from(Object.values(pixels)), width, height)?.data;
}

/** Presses a button that saves a file, and gives the file's path. */
export async function save(player, button) {
  const [file] = await Promise.all([player.page.waitForEvent("download"), button.click()]);
  return file.path();
}

/** Presses a button that asks for a file, and gives it these bytes. */
export async function choose(player, name, buffer) {
  const [chooser] = await Promise.all([
    player.page.waitForEvent("filechooser"),
    player.button(name).click(),
  ]);
  await chooser.setFiles({ name: "file", mimeType: "application/octet-stream", buffer });
}

/** Keeps a picture of the page in $SKEP_SHOTS, if that names a folder. */
export async function shoot({ page }, name) {
  const folder = process.env.SKEP_SHOTS;
  if (folder) await page.screenshot({ path: `${folder}/${name}.png` });
}
