rendering_sources += files(
  'camera_table.c', 'contact_sheet.c', 'dry_run.c', 'encode_queue.c', 'fingerprint.c', 'frames.c',
  'glb.c', 'job.c', 'key_reducer.c', 'resume_files.c', 'scene_baker.c', 'scene_nodes.c',
  'session.c', 'sound.c', 'transform_keys.c',
)
