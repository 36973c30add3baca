// Attached pictures. A PNG has a pixel for each texel, so it is enlarged until one can be seen.

const baseName = path => path.split('/').pop();

const thinnest = 48;
const isStrip = image => image.naturalWidth > 8 * image.naturalHeight;

// By a whole factor, but a strip is also stretched across.
function enlarge(image, zoom) {
  const sides = [image.naturalWidth, image.naturalHeight];
  const factor = Math.max(1, Math.floor((isStrip(image) ? 1000 : 320) / Math.max(...sides)));
  const [width, height] = sides.map(side => zoom * Math.max(thinnest, side * factor));
  Object.assign(
      image.style, {width: `${width}px`, minHeight: `${thinnest}px`, aspectRatio: `${width} / ${height}`});
  image.classList.toggle('large', factor === 1 && Math.min(...sides) >= thinnest);
}

function texelPicture({name, picture}) {
  const image = make('img', {src: picture, alt: baseName(name)});
  const frame = make('button', {className: 'frame', title: 'Zoom', ariaPressed: 'false'}, image);
  const caption = make('figcaption', {}, baseName(name));
  const figure = make('figure', {}, caption, frame);
  image.onload = () => {
    caption.append(` · ${image.naturalWidth} × ${image.naturalHeight}`);
    figure.classList.toggle('wide', isStrip(image));
    enlarge(image, 1);
  };
  frame.onclick = () => {
    const zooms = frame.ariaPressed === 'false';
    frame.ariaPressed = String(zooms);
    enlarge(image, zooms ? 4 : 1);
  };
  return figure;
}

function plot({name, picture}) {
  return make('figure', {className: 'wide'}, make('figcaption', {}, baseName(name)),
      make('img', {src: picture, alt: baseName(name)}));
}

function pictures(files) {
  const figures = files.filter(file => file.picture)
                      .map(file => (file.name.endsWith('.png') ? texelPicture : plot)(file));
  return figures.length > 0 && div('pictures', figures);
}
