from twentyone.cli import main

raise SystemExit(main())
