from kabal.cli import main

main()
