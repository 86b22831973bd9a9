foreach picture : ['cells', 'clusters', 'first-view', 'lesson', 'model', 'overfitting', 'scores', 'selection']
  manual += import('fs').copyfile(picture + '.png', install: true, install_dir: manual_folder / 'pictures')
endforeach
