# manual.py adds the folders and the list of pages.
site_name: Gridwright
use_directory_urls: false
theme:
  name: material
  font: false # it would come from another host
  logo: logo.svg
  favicon: logo.svg
  features: [content.code.copy, navigation.footer]
  palette:
    - { media: "(prefers-color-scheme: light)", scheme: default, primary: white, accent: indigo }
    - { media: "(prefers-color-scheme: dark)", scheme: slate, primary: black, accent: indigo }
extra_css: [manual.css]
markdown_extensions:
  - pymdownx.highlight
  - pymdownx.superfences
  - toc: { permalink: true }
