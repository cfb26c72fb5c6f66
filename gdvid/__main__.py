from gdvid.cli import main

main()
