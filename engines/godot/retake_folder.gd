# Makes room in a folder for a new recording, without losing the one that is there.

const RECORDED_FILE = "^(replay\\.jsonl|(0|[1-9][0-9]*)\\.(glb|png))$"


# `folder` is an open Directory or DirAccess. The files go into a new folder below it.
static func back_up_recording(folder) -> bool:
	var files: Array = _recorded_files(folder)
	if files.size() == 0:
		return true
	var number := 1
	while folder.dir_exists("earlier-%d" % number) or folder.file_exists("earlier-%d" % number):
		number += 1
	if folder.make_dir("earlier-%d" % number) != OK:
		return false
	for file in files:
		if folder.rename(file, "earlier-%d/%s" % [number, file]) != OK:
			return false
	return true


static func _recorded_files(folder) -> Array:
	var pattern := RegEx.new()
	var files := []
	if pattern.compile(RECORDED_FILE) != OK or folder.list_dir_begin() != OK:
		return files
	var file: String = folder.get_next()
	while file != "":
		if pattern.search(file) and not folder.current_is_dir():
			files.append(file)
		file = folder.get_next()
	folder.list_dir_end()
	return files
