// What was run, where and how.

const shellWord = word => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll(`'`, `'\\''`)}'`);
const buildList = (builds = {}) =>
    Object.entries(builds).map(([name, build]) => `${build}  ${name}`).join('\n');

function deviceSection(device) {
  const about = facts([
    ['Selected by', `-p ${device.platform_number} -g ${device.device_number}`],
    ['Version', device.version],
    ['Platform', joined([device.platform, device.platform_version])],
    ['Driver', joined([device.driver_version, device.driver_path, device.driver_build_id])],
    ['GL sharing', device.gl_sharing],
  ]);
  const parts = copyable(`Builds of the driver's parts`, buildList(device.driver_parts));
  return section(device.name, device.type, div('card', about, parts));
}

function runView() {
  const {command, directory, loader, options, devices, module_builds} = run.header;
  const card = div('card', [
    facts([['Folder', directory], ['Loader', loader], ['Wrappers', options.wrappers.join(' ')]]),
    copyable('Command', command.map(shellWord).join(' ')),
    copyable('Builds of the modules', buildList(module_builds)),
  ]);
  return [devices.map(deviceSection), section('Run', '', card)];
}
