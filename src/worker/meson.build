rendering_sources += files(
  'job_plan.c', 'render_client.c', 'render_pool.c', 'render_setup.c', 'render_worker.c', 'worker.c',
)
