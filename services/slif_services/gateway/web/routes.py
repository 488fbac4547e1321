"""All pages."""

from fastapi import APIRouter

from slif_services.gateway.web import account, analysis, curation, locations, records, search

PAGES = (search, records, locations, analysis, curation, account)

router = APIRouter(include_in_schema=False)
for module in PAGES:
    router.include_router(module.router)
